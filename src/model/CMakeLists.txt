find_package(utf8proc REQUIRED)
bifolio_folder(model LINKS utf8proc::utf8proc)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS BIFOLIO_VERSION="${PROJECT_VERSION}")
