find_package(pugixml REQUIRED)
find_library(LIBZIP zip REQUIRED)
bifolio_folder(office USES model LINKS pugixml::pugixml ${LIBZIP})
