# `make test-cluster` runs the Slurm and GNU parallel recipes for real. It needs root, for namespaces.

.PHONY: test-cluster

test-cluster:
	@$(PACKAGES) install build grade cluster
	@$(MAKE) $(IN_PARALLEL) --silent $(BUILD)/cgrade
	$(if $(filter 0,$(shell id -u)),,sudo) cluster/test.sh $(BUILD)/cgrade
