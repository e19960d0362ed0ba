bifolio_folder(mcp JSON USES tools)
