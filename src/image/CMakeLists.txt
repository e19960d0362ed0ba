find_package(OpenCV REQUIRED COMPONENTS core imgproc imgcodecs)
find_package(libheif REQUIRED)
find_package(TIFF REQUIRED)
bifolio_folder(image USES model LINKS opencv_core opencv_imgproc opencv_imgcodecs heif TIFF::TIFF)
