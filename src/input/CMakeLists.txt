find_package(CURL REQUIRED)
find_package(OpenSSL REQUIRED)
bifolio_folder(input USES model LINKS CURL::libcurl OpenSSL::Crypto)
