#include <algorithm>

#include "http/routes.h"
#include "model/version.h"

namespace bifolio::http {
namespace {

using tools::Json;

Json content(std::string_view type, Json schema) { return {{type, {{"schema", std::move(schema)}}}}; }

// A route that takes files also takes its arguments as a form, or in the query beside a bare file.
void describe_uploads(Json& operation, const Route& route) {
  const Json file = {{"type", "string"}, {"format", "binary"}};
  Json form = route.body_schema;
  for (const std::string& name : route.uploads) form["properties"][name] = file;
  operation["requestBody"]["content"].update(content("multipart/form-data", std::move(form)));
  if (route.uploads.size() > 1) return;

  operation["requestBody"]["content"].update(content("application/octet-stream", file));
  for (const auto& [name, schema] : route.body_schema["properties"].items()) {
    if (name == route.uploads.front()) continue;
    operation["parameters"].push_back({{"name", name}, {"in", "query"}, {"schema", schema}});
  }
  operation["parameters"].push_back(
      {{"name", "Bifolio-Keep"},
       {"in", "header"},
       {"description",
        "Keep the file for a while, under the source named in the reply's Bifolio-Kept header"},
       {"schema", {{"type", "boolean"}}}});
}

Json operation_of(const Route& route, bool has_keys) {
  std::string id = route.path.substr(1);
  std::ranges::replace_if(id, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  Json operation = {{"operationId", id}, {"summary", route.summary}};
  if (route.access == Access::keyed && has_keys) {
    operation["security"] = Json::array({Json{{"bearer", Json::array()}}});
  }
  if (!route.body_schema.is_null()) {
    operation["requestBody"] = {{"required", true},
                                {"content", content("application/json", route.body_schema)}};
  }
  if (!route.uploads.empty()) describe_uploads(operation, route);
  Json replies;
  for (const std::string& type : route.reply_types) replies[type.substr(0, type.find(';'))] = Json::object();
  operation["responses"] = {
      {"200", {{"description", route.summary}, {"content", std::move(replies)}}},
      {"default",
       {{"description", "A failure"},
        {"content", content("application/json", {{"$ref", "#/components/schemas/Error"}})}}}};
  return operation;
}

}  // namespace

Json openapi(std::span<const Route> routes, bool has_keys) {
  Json paths = Json::object();
  for (const Route& route : routes)
    paths[route.path][route.method == "GET" ? "get" : "post"] = operation_of(route, has_keys);
  const Json error =
      tools::schema_of({{.name = "code", .required = true}, {.name = "message", .required = true}});
  return {{"openapi", "3.1.0"},
          {"info", {{"title", "Bifolio"}, {"version", version()}}},
          {"paths", std::move(paths)},
          {"components",
           {{"schemas", {{"Error", error}}},
            {"securitySchemes", {{"bearer", {{"type", "http"}, {"scheme", "bearer"}}}}}}}};
}

}  // namespace bifolio::http
