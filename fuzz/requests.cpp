// What callers send: messages, anchors, cursors and sources.
#include <algorithm>
#include <ranges>

#include "input/base64.h"
#include "input/source_resolver.h"
#include "input/url.h"
#include "invariants.h"
#include "mcp/line_splitter.h"
#include "mcp/protocol.h"
#include "model/unicode.h"
#include "office/office.h"
#include "targets.h"
#include "tools/native/cursor.h"
#include "uses.h"

namespace bifolio::fuzz {
namespace {

using tools::Json;

void check_response(const Json& response) {
  require(response["jsonrpc"] == "2.0" && response.contains("id") &&
              response.contains("result") != response.contains("error"),
          "a response has an id, and a result or an error");
  check_json(tools::compact(response));
}

void take_message(std::string_view text) {
  using enum tools::Parameter::Type;
  static const std::array kTools{
      tools::Tool{.name = "read",
                  .parameters = {{.name = "source", .required = true},
                                 {.name = "format", .choices = {"text", "json"}},
                                 {.name = "limit", .type = integer, .minimum = 1},
                                 {.name = "scale", .type = number, .default_value = 1},
                                 {.name = "boxes", .type = boolean}}}};
  if (const std::optional<Json> value = tools::parse_json(text))
    require(*value == Json::parse(text), "the quick parser agrees with the library", text);

  for (const std::optional<mcp::Headers>& headers :
       {std::optional<mcp::Headers>(), {{"2026-07-28", "tools/call", "=?base64?cmVhZA==?="}}}) {
    const mcp::Exchange exchange = mcp::interpret(text, kTools, headers);
    require(exchange.is_batch || exchange.responses.size() + exchange.calls.size() <= 1,
            "a request is answered once", text);
    std::ranges::for_each(exchange.responses, check_response);
    for (const mcp::Call& call : exchange.calls) {
      Json arguments;
      if (accepts([&] { arguments = checked(call.tool->parameters, call.arguments); }))
        require(arguments["source"].is_string() && arguments.value("limit", 1) >= 1,
                "checked arguments fit their schema", text);
      check_response(response_to(call, {.text = tools::compact(arguments)}));
    }
  }
}

void split_lines(std::string_view bytes) {
  constexpr std::size_t kLongest = 12;
  std::vector<std::optional<std::string>> expected, found;
  for (const auto range : bytes | std::views::split('\n')) {
    const std::string_view line(range);
    if (line.size() > kLongest)
      expected.emplace_back();
    else if (!trimmed(line).empty())
      expected.emplace_back(line);
  }
  mcp::LineSplitter lines(kLongest, [&](std::optional<std::string_view> line) { found.emplace_back(line); });
  Choices sizes(bytes);
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::string_view piece = rest.substr(0, 1 + sizes.below(2 * kLongest));
    lines.add(piece);
    rest.remove_prefix(piece.size());
  }
  lines.end_line();
  require(found == expected, "lines do not depend on the pieces that they arrive in", bytes);
}

const std::array<Document, 2>& documents() {
  static const std::array kDocuments{
      office::read("# 1. Café\n\nOne. Two é. Three.\n\nTable 1: Rain\n\n|a|b|\n|-|-|\n|1|é é|\n|3|4|\n\n"
                   "## 1.2 End\n\n- last",
                   "notes.md")
          .document,
      office::read("town,rain,sun\nLeeds,61,\nYork,,é\n", "towns.csv").document};
  return kDocuments;
}

// A request is JSON, so its arguments are UTF-8.
void take_anchor(std::string_view bytes) {
  for (const Document& document : documents())
    accepts([&] {
      const query::Anchor anchor = resolve(query::parse_anchor(valid_utf8(bytes)), document);
      const query::Selection pieces = select_pieces(document, anchor);
      written(document, pieces, query::Format::json);
    });
}

void take_cursor(std::string_view bytes) {
  constexpr std::size_t kNumbers = 4;
  tools::Cursor cursor;
  if (!accepts([&] { cursor = tools::Cursor::parse(bytes, kNumbers); })) return;
  const query::Position from{cursor.place[0], cursor.place[1], cursor.place[2], cursor.place[3]};
  cursor.digest = "0123456789";
  const tools::Cursor again = tools::Cursor::parse(cursor.text(), kNumbers);
  require(again.place == cursor.place && again.arguments == cursor.arguments, "a cursor keeps its place",
          bytes);
  for (const Document& document : documents()) {
    const auto write = [&](std::span<const query::Piece> pieces) {
      return written(document, pieces, query::Format::markdown);
    };
    accepts([&] { write(take(query::select_pieces(document, {}), from, {10, write}).pieces); });
  }
}

// Only data URIs and base64 reach the resolver, which here admits no file. Addresses are parsed, never
// opened.
void take_source(std::string_view bytes) {
  static const input::SourceResolver kResolver({});
  const std::string encoded = input::to_base64(bytes);
  require(input::from_base64(encoded) == bytes, "base64 loses nothing", bytes);
  input::Source source;
  if (accepts([&] { source = kResolver.open("data:;base64," + encoded); }))
    require(source.file->read(0, bytes.size() + 1) == bytes && source.kind == input::sniff(bytes),
            "a source holds what was sent", bytes);

  const std::string text(trimmed(valid_utf8(bytes)));
  if (text.starts_with("data:") || input::from_base64(text)) accepts([&] { kResolver.open(text); });
  accepts([&] { input::parse_url(text); });
  accepts([&] { check_utf8(input::display_name(text)); });
}

}  // namespace

Target messages() {
  const std::string meta = R"("_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28",)"
                           R"("io.modelcontextprotocol/clientCapabilities":{},"progressToken":7})";
  const auto request = [](std::string_view method, std::string_view params) {
    return fmt::format(R"({{"jsonrpc":"2.0","id":1,"method":"{}","params":{{{}}}}})", method, params);
  };
  const auto call = [&](std::string_view arguments) {
    return request("tools/call", fmt::format(R"("name":"read","arguments":{{{}}},{})", arguments, meta));
  };
  const std::string file(4100, 'Q');  // Long enough for the parser to lift it out.
  return {"messages",
          take_message,
          {request("initialize", R"("protocolVersion":"2025-03-26")"), request("server/discover", meta),
           request("subscriptions/listen", meta),
           R"({"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":"a"}})",
           '[' + request("ping", "") + ',' + request("tools/list", R"("cursor":"")") + ']',
           call(R"("source":"\"\u00e9\\","format":" JSON","limit":"5","scale":1e3,"boxes":"true")"),
           call(R"("format":"","source":")" + file + '"')}};
}

Target message_lines() {
  return {"message_lines",
          split_lines,
          {"{}\r\n\n \n[1]", "twelve bytes\nthirteen long\n7\n", std::string(60, 'x')}};
}

Target anchors() {
  return {"anchors",
          take_anchor,
          {"p1", "pages 1–2, 7-", "p1.2-p1.4", "p1.2147483647", "s1.3", "t1.4", "outline", "table 1",
           "section 1.2", "café", "printed 3", "$A$1:C2147483647", "'Sheet1'!B:B", "2:3"}};
}

Target cursors() {
  return {"cursors",
          take_cursor,
          {"0123456789.1.0.0.0", "0123456789.1.2.0.5", "0123456789.1.4.1.2", "0123456789.1.-1.2147483647.0",
           "0123456789.1.1.2.0." + input::to_base64(R"({"at":"p1"})")}};
}

Target sources() {
  return {"sources",
          take_source,
          {"data:text/plain;base64,SGVsbG8=", input::to_base64("%PDF-1.7 and enough bytes to be no path"),
           "junk %PDF-1.4 1 0 obj", "https://user:word@example.invalid:8/caf%C3%A9.pdf?a#b",
           "file:///folder/a%20b", "PK\3\4", "RIFF....WEBPVP8 "}};
}

}  // namespace bifolio::fuzz
