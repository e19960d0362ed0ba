bifolio_folder(cli JSON USES tools mcp http)
target_compile_definitions(bifolio_cli PUBLIC CLI11_COMPILE)

add_executable(bifolio bifolio_main.cpp)
target_link_libraries(bifolio PRIVATE bifolio_cli)
