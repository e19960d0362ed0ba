bifolio_folder(layout USES model)
