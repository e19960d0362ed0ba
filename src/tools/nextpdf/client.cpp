#include "tools/nextpdf/client.h"

#include <algorithm>
#include <initializer_list>

#include "model/unicode.h"

namespace bifolio::tools::nextpdf {
namespace {

constexpr int kOutlineHeadings = 500;

Query query_of(Operation operation, const Json& arguments, Json (*shape)(Json)) {
  Query query{.operation = operation, .shape = shape};
  for (const auto& [key, value] : arguments.items()) {
    if (key.ends_with("pdf_path")) {
      query.paths.push_back(value);
    } else {
      query.request[key == "page_start" ? "page_range_start"
                    : key == "page_end" ? "page_range_end"
                                        : key] = value;
    }
  }
  return query;
}

// The result, followed by whatever else the body has: the keys that say what is missing.
Json with_rest(Json result, Json& body, std::initializer_list<std::string_view> used) {
  for (auto& [key, value] : body.get_ref<Json::object_t&>()) {
    if (!std::ranges::contains(used, key)) result[key] = std::move(value);
  }
  return result;
}

Json document_head(const Json& body) {
  Json head = roomy_object();
  head["schema_version"] = body["schemaVersion"];
  head["source_hash"] = body["sourceHash"];
  head["page_count"] = body["pageCount"];
  return head;
}

Json as_document(Json body) {
  return with_rest(document_head(body), body, {"schemaVersion", "sourceHash", "pageCount"});
}

// NextPDF's own rule, which counts text alone and undercounts CJK. No budget is enforced with it.
std::size_t estimated_tokens(const Json& node) {
  constexpr std::size_t kCharactersPerToken = 4;
  const auto* text = node["text_content"].get_ptr<const std::string*>();
  std::size_t tokens =
      text && !text->empty() ? std::max<std::size_t>(1, count_code_points(*text) / kCharactersPerToken) : 0;
  for (const Json& child : node["children"]) tokens += estimated_tokens(child);
  return tokens;
}

Json as_info(Json body) {
  Json info = document_head(body);
  info["estimated_tokens"] = estimated_tokens(body["root"]);
  info["root_node_type"] = body["root"]["type"];
  info["root_children_count"] = body["root"]["children"].size();
  return with_rest(std::move(info), body, {"schemaVersion", "sourceHash", "pageCount", "root"});
}

// Gives `_meta` the name and the value that the tools have in its place.
Json with_meta_as(Json body, std::string_view name, const Json::json_pointer& part) {
  Json result = roomy_object();
  for (auto& [key, value] : body.get_ref<Json::object_t&>()) {
    result[key == "_meta" ? name : key] = std::move(key == "_meta" ? value[part] : value);
  }
  return result;
}

Json with_pages_processed(Json body) {
  return with_meta_as(std::move(body), "pages_processed", Json::json_pointer("/pages_processed"));
}

Json as_search(Json body) { return with_meta_as(std::move(body), "meta", Json::json_pointer()); }

Json as_outline(Json body) {
  Json result = roomy_object();
  result["outline"] = Json::array();
  for (const Json& node : body["nodes"]) {
    result["outline"].push_back({{"id", node["id"]},
                                 {"page_index", node["page_index"]},
                                 {"text", node["text_content"].is_null() ? Json("") : node["text_content"]},
                                 {"depth", node["attributes"].value("level", Json(1))}});
  }
  result["heading_count"] = body["nodes"].size();
  return with_rest(std::move(result), body, {"nodes", "_meta"});
}

input::Source open_file(const std::string& path, const Context& context) {
  try {
    return context.resolver.open(path, context.control.stop);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::not_found) throw;
    fail(ErrorCode::not_found, "PDF file not found: {:.1000}", valid_utf8(path));
  }
}

}  // namespace

Query text_query(const Json& arguments) {
  return query_of(Operation::text, arguments, [](Json body) { return body; });
}

Query tables_query(const Json& arguments) {
  return query_of(Operation::tables, arguments, with_pages_processed);
}
Query ast_query(const Json& arguments) { return query_of(Operation::document, arguments, as_document); }
Query info_query(const Json& arguments) { return query_of(Operation::document, arguments, as_info); }
Query search_query(const Json& arguments) { return query_of(Operation::search, arguments, as_search); }
Query diff_query(const Json& arguments) { return query_of(Operation::diff, arguments, with_pages_processed); }

Query outline_query(const Json& arguments) {
  Query query = query_of(Operation::search, arguments, as_outline);
  query.request["node_type"] = "heading";
  query.request["max_results"] = kOutlineHeadings;
  return query;
}

Answer ask(const Query& query, const std::optional<Remote>& remote, const Context& context) {
  std::vector<input::Source> files;
  files.reserve(query.paths.size());
  for (const std::string& path : query.paths) files.push_back(open_file(path, context));
  const Endpoint& endpoint = endpoint_of(query.operation);
  Answer answer = remote ? answer_remotely(*remote, endpoint, files, query.request, context.control.stop)
                         : answer_locally(endpoint, files, query.request, context);
  if (!answer.failed()) answer.body = query.shape(std::move(answer.body));
  return answer;
}

}  // namespace bifolio::tools::nextpdf
