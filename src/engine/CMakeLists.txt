bifolio_folder(engine USES model input weights layout)
