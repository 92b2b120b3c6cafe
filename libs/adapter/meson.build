# Each adapter compiles these for itself, and so has settings and counts of its own.
adapter_common_sources = files('report.c', 'system.c')
adapter_common_include = include_directories('..')
