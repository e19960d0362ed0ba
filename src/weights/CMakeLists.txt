bifolio_folder(weights USES model input)
