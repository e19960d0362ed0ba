bifolio_folder(engine USES model input weights layout)

add_executable(bifolio-reader workers/reader_main.cpp)
target_link_libraries(bifolio-reader PRIVATE bifolio_engine bifolio_pdf bifolio_office)

add_executable(bifolio-vision workers/vision_main.cpp)
target_link_libraries(bifolio-vision PRIVATE bifolio_engine bifolio_vision)
