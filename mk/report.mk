# The pages carry their style and their script inside themselves.

$(BUILD)/grader/report/html.o: grader/report/web/report.css
$(BUILD)/grader/report/html_class.o: grader/report/web/class.css grader/report/web/class.js
