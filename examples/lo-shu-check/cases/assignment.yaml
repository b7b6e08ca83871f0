title: Is it a Lo Shu square?
header: lo_shu.h
sources: [lo_shu.c]
limits: {time: 250ms, memory: 64M}
