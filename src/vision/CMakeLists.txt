# OpenCV's package brings an older OpenVINO, which the default paths would find first.
find_package(OpenVINO REQUIRED PATHS ${BIFOLIO_WHEELS}/openvino/cmake NO_DEFAULT_PATH)
find_package(yaml-cpp REQUIRED)
bifolio_folder(vision USES model image LINKS openvino::runtime yaml-cpp::yaml-cpp ${CMAKE_DL_LIBS})

# It has #embed, which C++ takes over from C23.
set_source_files_properties(symbols/classifier.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-c23-extensions>)

# ONNX Runtime is opened at run time, so that a CUDA build can take its place. Only its headers are needed.
find_path(ONNXRUNTIME_INCLUDE onnxruntime/core/session/onnxruntime_cxx_api.h REQUIRED)
target_include_directories(bifolio_vision SYSTEM PRIVATE ${ONNXRUNTIME_INCLUDE})
