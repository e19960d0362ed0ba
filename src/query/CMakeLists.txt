bifolio_folder(query JSON USES model render)
