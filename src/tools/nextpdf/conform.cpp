#include "tools/nextpdf/conform.h"

#include <initializer_list>
#include <limits>

namespace bifolio::tools::nextpdf {
namespace {

using Reader = Json(const Json& value);

struct Key {
  std::string_view name;
  Reader* read;
  const char* default_value = nullptr;  // As JSON. A key without one is required.
  std::string_view other_name;
};

void require(bool holds, const Json& value, std::string_view what) {
  if (!holds)
    fail(ErrorCode::network, "invalid response from the server: {:.60} is not {}", compact(value), what);
}

Json expect(bool holds, const Json& value, std::string_view what) {
  require(holds, value, what);
  return value;
}

Json record(const Json& value, std::initializer_list<Key> keys) {
  require(value.is_object(), value, "an object");
  Json result = roomy_object(keys.size());
  for (const Key& key : keys) {
    const auto found = value.find(value.contains(key.name) ? key.name : key.other_name);
    const bool is_given = found != value.end() && !found->is_null();
    if (!is_given && !key.default_value)
      fail(ErrorCode::network, "invalid response from the server: no {}", key.name);
    result[key.name] = is_given ? key.read(*found) : Json::parse(key.default_value);
  }
  return result;
}

template <Reader* read>
Json list(const Json& value) {
  require(value.is_array(), value, "a list");
  Json result = Json::array();
  for (const Json& item : value) result.push_back(read(item));
  return result;
}

Json text(const Json& value) { return expect(value.is_string(), value, "a string"); }
Json flag(const Json& value) { return expect(value.is_boolean(), value, "a boolean"); }
Json object(const Json& value) { return expect(value.is_object(), value, "an object"); }

Json count(const Json& value) {
  return expect(value.is_number_unsigned() && value <= std::numeric_limits<int>::max(), value, "a count");
}

Json fraction(const Json& value) {
  return expect(value.is_number() && value >= 0 && value <= 1, value, "between 0 and 1").get<double>();
}

Json bbox(const Json& value) {
  return record(value, {{"x", fraction}, {"y", fraction}, {"width", fraction}, {"height", fraction}});
}

Json node(const Json& value) {
  return record(value, {{"id", text},
                        {"type", text},
                        {"page_index", count},
                        {"bbox", bbox, "null"},
                        {"text_content", text, "null"},
                        {"attributes", object, "{}"},
                        {"children", list<node>, "[]"},
                        {"pdf_object_number", count, "null"},
                        {"mcid", count, "null"}});
}

Json shallow_node(const Json& value) {
  return record(value, {{"id", text},
                        {"type", text},
                        {"page_index", count},
                        {"bbox", bbox, "null"},
                        {"text_content", text, "null"},
                        {"attributes", object, "{}"},
                        {"children_count", count, "0"}});
}

Json anchor(const Json& value) {
  return record(value, {{"node_id", text},
                        {"page_index", count},
                        {"bbox", bbox},
                        {"confidence", fraction},
                        {"content_hash", text, "null"}});
}

Json block(const Json& value) {
  return record(value, {{"text", text},
                        {"citation", anchor},
                        {"node_type", text, "null"},
                        {"chunk_index", count, "null"},
                        {"depth", count, "null"}});
}

Json cell(const Json& value) {
  return record(value, {{"row", count},
                        {"col", count},
                        {"row_span", count, "1"},
                        {"col_span", count, "1"},
                        {"text", text, "null"},
                        {"bbox", bbox, "null"},
                        {"confidence", fraction}});
}

Json table(const Json& value) {
  return record(value, {{"table_node_id", text},
                        {"page_index", count},
                        {"citation_anchor", anchor, "null"},
                        {"row_count", count},
                        {"col_count", count},
                        {"rows", list<list<cell>>}});
}

Json diff_entry(const Json& value) {
  return record(value, {{"type", text},
                        {"node_id", text},
                        {"node_type", text},
                        {"page_index", count},
                        {"text_preview", text, "null"}});
}

Json summary(const Json& value) {
  return record(value,
                {{"added_node_count", count}, {"removed_node_count", count}, {"changed_node_count", count}});
}

Json meta(const Json& value) {
  return record(value, {{"etag", text, "null"}, {"pages_processed", count, "null"}});
}

Json notice(const Json& value) {
  Json result = record(value, {{"kind", text}, {"message", text}});
  if (value.contains("pages")) result["pages"] = list<count>(value["pages"]);
  return result;
}

Json response(Operation operation, const Json& body) {
  const Key with_meta = {"_meta", meta, R"({"etag":null,"pages_processed":null})"};
  switch (operation) {
    case Operation::document:
      return record(body, {{"schemaVersion", text, nullptr, "schema_version"},
                           {"sourceHash", text, nullptr, "source_hash"},
                           {"pageCount", count, nullptr, "page_count"},
                           {"root", node}});
    case Operation::text:
      return record(body, {{"blocks", list<block>}});
    case Operation::search:
      return record(
          body,
          {{"nodes", list<shallow_node>}, {"total_matches", count}, {"truncated", flag, "false"}, with_meta});
    case Operation::node:
      return record(body, {{"node", node}, with_meta});
    case Operation::tables:
      return record(body, {{"tables", list<table>}, {"table_count", count}, with_meta});
    case Operation::diff:
      return record(body, {{"original_page_count", count},
                           {"modified_page_count", count},
                           {"summary", summary},
                           {"diff", list<diff_entry>},
                           with_meta});
  }
  std::unreachable();
}

}  // namespace

Json conform(Operation operation, const Json& body) {
  Json result = response(operation, body);
  // Where the server is a Bifolio, what it says is missing must reach the caller.
  for (const Key& key : std::initializer_list<Key>{{"omitted_node_count", count},
                                                   {"truncated", flag},
                                                   {"next_page_index", count},
                                                   {"notices", list<notice>}}) {
    if (body.contains(key.name)) result[key.name] = key.read(body[key.name]);
  }
  return result;
}

}  // namespace bifolio::tools::nextpdf
