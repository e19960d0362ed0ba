bifolio_folder(cli JSON USES tools mcp http)
target_compile_definitions(bifolio_cli PUBLIC CLI11_COMPILE)
# Parsing a few arguments needs no speed, and optimising the parser takes long.
set_source_files_properties(cli11.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)

add_executable(bifolio bifolio_main.cpp)
target_link_libraries(bifolio PRIVATE bifolio_cli)
