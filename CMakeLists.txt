cmake_minimum_required(VERSION 3.30)
file(STRINGS VERSION version)
project(bifolio VERSION ${version} LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers -Wno-sign-compare -fno-math-errno)
# OpenVINO asks for this default by name, and a precompiled header fits only code with the same macros.
add_compile_definitions(_GLIBCXX_USE_CXX11_ABI=1)
if(LINUX AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(CMAKE_LINKER_TYPE MOLD)
  add_link_options(LINKER:--as-needed)
endif()
if(BIFOLIO_SANITIZE)
  add_compile_options(-fsanitize=${BIFOLIO_SANITIZE} -fno-sanitize-recover=all -Wno-error)
  add_link_options(-fsanitize=${BIFOLIO_SANITIZE})
endif()

enable_testing()
include(cmake/Folder.cmake)

foreach(folder model input pdf image weights vision layout office engine render query tools mcp http cli)
  add_subdirectory(src/${folder})
endforeach()
