taut_sources(sort sort.cpp sort_device.cu)
