bifolio_folder(cli JSON USES tools mcp http)
