bifolio_folder(http JSON USES tools mcp)
