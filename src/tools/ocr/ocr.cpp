#include "tools/ocr/ocr.h"

#include "model/language.h"
#include "model/unicode.h"
#include "tools/ocr/results.h"
#include "tools/printed.h"

namespace bifolio::tools {
namespace {

using Type = Parameter::Type;

constexpr std::string_view kDefaultLanguage = "ch";

std::string language_of(const Json& arguments) {
  const std::string name = arguments.value("language", "");
  return canonical_language(trimmed(name).empty() ? kDefaultLanguage : name);
}

Json page_sizes(const Document& document) {
  Json sizes = Json::array();
  for (const Page& page : document.pages) {
    if (page.width <= 0 || has_notice(page, Notice::Kind::pending)) continue;
    sizes.push_back({{"page", page.number - 1},
                     {"width", ocr::size_in_pixels(document, page.width)},
                     {"height", ocr::size_in_pixels(document, page.height)}});
  }
  return sizes;
}

// Dify makes a variable of each top-level key, and fails on one named `text`.
Reply reply_of(Json result) {
  Reply reply{.text = compact(result)};
  if (result.contains("text")) {
    Json text = std::move(result["text"]);
    result["plain_text"] = std::move(text);
    result.erase("text");
  }
  reply.structured.emplace(std::move(result));
  return reply;
}

Reply recognize(decltype(ocr::add_lines)* add_content, const Json& arguments, const Context& context) {
  constexpr std::size_t kMostKeys = 16;
  engine::ReadOptions options{.password = arguments.value("password", "")};
  options.recognition.language = language_of(arguments);
  options.recognition.model = model_size_named(text_argument(arguments, "model"));
  const PageIndexes pages = page_indexes(arguments, "page_start", "page_end");
  const input::Source source =
      context.resolver.open(arguments["image"].get_ref<const std::string&>(), context.control.stop);
  const auto document = read_printed(source, pages, options, context);

  Json result = roomy_object(kMostKeys);
  result["language"] = options.recognition.language;
  add_content(result, *document, arguments);
  result["page_count"] = document->page_count;
  result["pages"] = page_sizes(*document);
  state_gaps(result, *document);
  for (const std::string& notice : context.engine.settings().notices) add_notice(result, "info", notice);
  return reply_of(std::move(result));
}

// The language is reported only when the input was good and recognition itself failed.
Reply failure(const Error& error, const Json& arguments, std::string_view prefix, const Json& empty_result) {
  const ErrorCode code = error.code();
  const bool in_recognition = code == ErrorCode::crashed || code == ErrorCode::internal;
  Json body = {{"error", fmt::format("{}{}", in_recognition ? prefix : "", error.what())},
               {"language", nullptr}};
  if (in_recognition && arguments.value("language", Json("")).is_string())
    body["language"] = language_of(arguments);
  body.update(empty_result);
  return {.text = compact(body)};
}

Json output_schema(std::initializer_list<std::pair<const char*, const char*>> keys) {
  Json schema = {{"type", "object"}};
  for (const auto& [name, type] : keys) schema["properties"][name] = {{"type", type}};
  return schema;
}

std::vector<Parameter> parameters_with(const Parameter& first, const Parameter& second) {
  return {source_parameter("image", "A path, URL, data URI or base64."),
          {.name = "language",
           .description = "auto, or see list_supported_languages.",
           .default_value = kDefaultLanguage},
          first,
          second,
          model_parameter(),
          page_parameter("page_start"),
          page_parameter("page_end"),
          password_parameter()};
}

Tool recognize_text() {
  return {"recognize_text",
          "OCR: the lines of an image, PDF or Office file, each with its pixel box and page (from 0).",
          parameters_with({.name = "detail",
                           .type = Type::boolean,
                           .description = "Add confidences.",
                           .default_value = false},
                          {.name = "min_confidence", .type = Type::number, .default_value = 0.0}),
          std::bind_front(recognize, ocr::add_lines),
          [](const Error& error, const Json& arguments) {
            return failure(error, arguments,
                           "OCR inference failed: ", {{"count", 0}, {"recognized_text", ""}});
          },
          output_schema({{"count", "integer"}, {"recognized_text", "string"}})};
}

Tool recognize_layout() {
  return {"recognize_layout",
          "Markdown, typed regions with pixel boxes, and tables of an image, PDF or Office file. Pages count "
          "from 0.",
          parameters_with({.name = "output", .default_value = "markdown", .choices = {"markdown", "text"}},
                          {.name = "flat",
                           .type = Type::boolean,
                           .description = "Arrays as JSON strings.",
                           .default_value = true}),
          std::bind_front(recognize, ocr::add_regions),
          [](const Error& error, const Json& arguments) {
            return failure(error, arguments, "Layout analysis failed: ",
                           {{"region_count", 0},
                            {"table_count", 0},
                            {"markdown", ""},
                            {"regions_json", "[]"},
                            {"tables_json", "[]"}});
          },
          output_schema({{"markdown", "string"}, {"regions_json", "string"}, {"tables_json", "string"}})};
}

Reply list_languages(const Json& /*arguments*/, const Context& /*context*/) {
  Json codes, descriptions;
  for (const Language& language : languages()) {
    codes.push_back(language.code);
    descriptions[language.code] = language.description;
  }
  return reply_of({{"languages", std::move(codes)}, {"descriptions", std::move(descriptions)}});
}

}  // namespace

std::vector<Tool> ocr_tools() {
  return {recognize_text(),
          recognize_layout(),
          {.name = "list_supported_languages",
           .description = "The codes that language takes, besides auto.",
           .run = list_languages,
           .output_schema = output_schema({})}};
}

}  // namespace bifolio::tools
