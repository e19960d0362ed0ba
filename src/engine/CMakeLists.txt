bifolio_folder(engine USES model input weights layout)

# Linking all of `engine` would make each worker load the network libraries, which doubles its start.
add_library(bifolio_worker STATIC channel.cpp workers/confine.cpp ../input/file.cpp)
target_link_libraries(bifolio_worker PUBLIC bifolio_model)

add_executable(bifolio-reader workers/reader_main.cpp)
target_link_libraries(bifolio-reader PRIVATE bifolio_worker bifolio_pdf bifolio_layout bifolio_office)

find_package(mimalloc REQUIRED)
add_executable(bifolio-vision workers/vision_main.cpp)
target_link_libraries(bifolio-vision PRIVATE bifolio_worker bifolio_vision mimalloc)
