find_package(OpenSSL REQUIRED)

bifolio_folder(http JSON USES tools mcp LINKS OpenSSL::Crypto)

# The default backlog of 5 makes a burst of clients wait a second to connect.
set_source_files_properties(listener.cpp PROPERTIES
  COMPILE_DEFINITIONS CPPHTTPLIB_LISTEN_BACKLOG=1024 COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)

# The web page's files become string literals.
foreach(asset index.html page.css page.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS web/${asset})
  file(READ web/${asset} content)
  file(CONFIGURE OUTPUT ${asset}.inc CONTENT "R\"asset(@content@)asset\"\n" @ONLY)
endforeach()
target_include_directories(bifolio_http PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
