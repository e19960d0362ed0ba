// /v1/read, search, verify, compare and view: the native operations, for programs that do not speak MCP.
#include <memory>

#include "http/events.h"
#include "http/routes.h"
#include "http/submission.h"
#include "model/language.h"
#include "tools/native/common.h"
#include "tools/native/native.h"
#include "tools/native/read.h"

namespace bifolio::http {
namespace {

using tools::Json;
using tools::Parameter;

std::vector<Parameter> read_parameters() {
  return {
      {.name = "source", .description = "A URL, a data URI, base64, or an allowed path", .required = true},
      {.name = "at", .description = "An anchor, such as p2-5"},
      {.name = "format",
       .default_value = "markdown",
       .choices = {query::kFormatNames.begin(), query::kFormatNames.end()}},
      {.name = "tables", .default_value = "auto", .choices = tools::kTableStyleNames},
      {.name = "ocr", .default_value = "auto", .choices = tools::kOcrModeNames},
      tools::model_parameter(),
      {.name = "language"},
      tools::password_parameter(),
      {.name = "printed",
       .type = Parameter::Type::boolean,
       .description = "Read an Office file as it prints, with pages and boxes",
       .default_value = false}};
}

tools::Rendition read(const Submission& submission, engine::Engine& engine, engine::Control control) {
  const Json& arguments = submission.arguments;
  tools::ReadRequest request{arguments.value("at", ""), query::format_named(arguments.value("format", ""))};
  request.tables = tools::table_style_named(tools::text_argument(arguments, "tables"));
  request.options.ocr = tools::ocr_mode_named(tools::text_argument(arguments, "ocr"));
  request.options.password = tools::text_argument(arguments, "password");
  request.options.recognition.language = canonical_language(tools::text_argument(arguments, "language"));
  request.options.recognition.model = tools::model_size_named(tools::text_argument(arguments, "model"));
  request.options.printed = arguments["printed"];
  const input::Source source =
      submission.resolver.open(arguments["source"].get_ref<const std::string&>(), control.stop);
  return tools::read_whole(source, request, {engine, submission.resolver, std::move(control)});
}

std::string media_type(const Json& format) {
  if (format == "json") return "application/json";
  if (format == "chunks") return "application/x-ndjson";
  return fmt::format("text/{}; charset=utf-8", format == "text" ? "plain" : format.get<std::string>());
}

Json notices_of(const tools::Rendition& rendition) {
  Json notices = Json::array();
  for (const Notice& notice : rendition.notices) {
    notices.push_back({{"kind", name_of(notice.kind)}, {"message", notice.message}});
  }
  return notices;
}

// Text and CSV have no room for notices. A header has little: proxies refuse a long one.
std::string notice_header(const Json& notices) {
  constexpr std::size_t kMostBytes = 2000;
  const auto ascii = [](const Json& value) {
    return value.dump(-1, ' ', true, Json::error_handler_t::replace);
  };
  Json kept = Json::array();
  for (const Json& notice : notices) {
    if (ascii(kept).size() + ascii(notice).size() > kMostBytes) {
      const std::string rest =
          fmt::format("{} more notices; format=json has them all.", notices.size() - kept.size());
      kept.push_back({{"kind", "info"}, {"message", rest}});
      break;
    }
    kept.push_back(notice);
  }
  return ascii(kept);
}

Response handle_read(RequestContext& context) {
  if (auto refusal = context.admit()) return *refusal;
  const auto submission = std::make_shared<Submission>(submission_of(context, read_parameters()));
  if (accepts_events(context.request)) {
    return event_stream([&context, submission](const SendEvent& send) {
      engine::Control control = context.watch(true);
      control.progress = [&](const engine::Progress& now) {
        send("progress", {{"done", now.done}, {"total", now.total}, {"message", now.message}});
      };
      const tools::Rendition rendition = read(*submission, context.service.engine, std::move(control));
      send("result", {{"notices", notices_of(rendition)}, {"text", rendition.text}});
    });
  }
  tools::Rendition rendition = read(*submission, context.service.engine, context.watch(true));
  Response response{200, media_type(submission->arguments["format"]), std::move(rendition.text)};
  if (!rendition.notices.empty()) response.headers["Bifolio-Notices"] = notice_header(notices_of(rendition));
  return response;
}

Response handle_tool(const tools::Tool& tool, RequestContext& context) {
  if (auto refusal = context.admit()) return *refusal;
  const Submission submission = submission_of(context, tool.parameters);
  tools::Reply reply =
      tool.run(submission.arguments, {context.service.engine, submission.resolver, context.watch(true)});
  if (reply.image) return {200, reply.image->mime_type, std::move(reply.image->bytes)};
  return {200, "text/plain; charset=utf-8", std::move(reply.text)};
}

}  // namespace

std::vector<Route> tool_routes() {
  std::vector<std::string> renditions = {"text/event-stream"};
  for (const std::string_view format : query::kFormatNames) renditions.push_back(media_type(format));
  std::vector<Route> routes = {{"POST", "/v1/read", Access::keyed, "The whole content of a document",
                                handle_read, tools::schema_of(read_parameters()),
                                file_parameters(read_parameters()), std::move(renditions)}};
  for (const tools::Tool& tool : tools::native_tools()) {
    const std::string verb = tool.name.substr(0, tool.name.find('_'));
    if (verb == "read") continue;
    using Types = std::vector<std::string>;
    routes.push_back({"POST", "/v1/" + verb, Access::keyed, tool.description,
                      std::bind_front(handle_tool, tool), tools::schema_of(tool.parameters),
                      file_parameters(tool.parameters),
                      verb == "view" ? Types{"image/png", "image/jpeg"} : Types{"text/plain"}});
  }
  return routes;
}

}  // namespace bifolio::http
