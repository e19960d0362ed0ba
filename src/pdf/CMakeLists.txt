find_package(pugixml REQUIRED)
find_library(DEFLATE deflate REQUIRED)
find_library(PDFIUM pdfium PATHS ${BIFOLIO_WHEELS}/pypdfium2_raw NO_DEFAULT_PATH REQUIRED)
bifolio_folder(pdf USES model LINKS ${PDFIUM} ${DEFLATE} pugixml::pugixml)
