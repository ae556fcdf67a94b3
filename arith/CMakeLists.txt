taut_sources(core batch.cpp batch_device.cu decimal.cpp)
