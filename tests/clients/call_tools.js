// Calls tools through each official TypeScript client, over stdio and HTTP, and prints the results.
// Usage: node call_tools.js BINARY URL CALLS_JSON
import * as current from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import * as stdio from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [command, url, calls] = process.argv.slice(2);
const first = { Client, StreamableHTTPClientTransport, ...stdio };
const second = { ...current, StdioClientTransport };
const clients = {
  "1.x": [first, {}],
  "2.x legacy": [second, {}],
  "2.x modern": [second, { versionNegotiation: { mode: { pin: "2026-07-28" } } }],
};

const runs = {};
for (const [name, [sdk, options]] of Object.entries(clients)) {
  const transports = {
    stdio: new sdk.StdioClientTransport({ command, args: ["serve"], env: process.env }),
    http: new sdk.StreamableHTTPClientTransport(new URL(url)),
  };
  for (const [way, transport] of Object.entries(transports)) {
    const client = new sdk.Client({ name: "test", version: "1" }, options);
    await client.connect(transport);
    const results = {};
    for (const tool of (await client.listTools()).tools) {
      results[tool.name] = await client.callTool({ name: tool.name, arguments: JSON.parse(calls)[tool.name] });
    }
    const failure = await client.callTool({ name: "recognize_text", arguments: { image: "" } });
    runs[`${name} over ${way}`] = { results, failure };
    await client.close();
  }
}
console.log(JSON.stringify(runs));
