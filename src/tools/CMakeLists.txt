bifolio_folder(tools JSON USES model input engine query render)
