bifolio_folder(render JSON USES model)
