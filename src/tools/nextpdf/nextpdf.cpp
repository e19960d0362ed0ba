#include "tools/nextpdf/nextpdf.h"

#include "model/version.h"
#include "tools/nextpdf/client.h"

namespace bifolio::tools {
namespace {

using namespace nextpdf;
using Type = Parameter::Type;

// The class of exception that NextPDF's client raises.
std::string_view error_type(int status, const Json& code) {
  if (status == 402) return "NextPDFLicenseError";
  if (status == 429) return "QuotaExceededError";
  if (status == 422 && code == kNoStructTree) return "AstNoStructTreeError";
  if (status == 504 && code == kBuildTimeout) return "AstBuildTimeoutError";
  return "NextPDFAPIError";
}

Reply failure_of(const Answer& answer) {
  Json body = {{"error", answer.body["message"]},
               {"error_type", error_type(answer.status, answer.body["code"])},
               {"status_code", answer.status}};
  if (!answer.body.value("code", "").empty()) body["code"] = answer.body["code"];
  if (answer.body.contains("retry_after")) body["retry_after"] = answer.body["retry_after"];
  return {.text = compact(body), .is_error = true};
}

// What is wrong with a document reads as it would from a Connect server.
Reply error_reply(const Error& error, const Json& /*arguments*/) {
  if (error.code() == ErrorCode::not_found) return {.text = compact({{"error", error.what()}})};
  if (const Answer answer = refusal(error); answer.status == 413 || answer.status == 422) {
    return failure_of(answer);
  }
  return {.text = compact({{"error", fmt::format("Unexpected error: {}", error.what())}})};
}

Reply reply_of(Answer answer) {
  if (answer.failed()) return failure_of(answer);
  if (!answer.body.contains("blocks")) return {.text = indented(answer.body)};
  Reply reply{.text = indented(answer.body["blocks"])};
  answer.body.erase("blocks");
  if (!answer.body.empty()) reply.remark = indented(answer.body);
  return reply;
}

std::string without_credentials(std::string url) {
  const std::size_t start = url.contains("//") ? url.find("//") + 2 : 0;
  const std::size_t at = url.rfind('@', url.find('/', start));
  return at == std::string::npos || at < start ? url : url.erase(start, at + 1 - start);
}

Reply health(const std::optional<Remote>& remote, const Context& context) {
  const bool has_url = remote && !remote->base_url.empty();
  Json body = {{"sdk_version", version()},
               {"server_url", has_url ? without_credentials(remote->base_url) : "(not set)"},
               {"api_key_configured", remote && !remote->api_key.empty()},
               {"status", "ok"},
               {"mode", remote ? "remote" : "local"}};
  try {
    if (remote) check_remote(*remote, context.control.stop);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::cancelled) throw;
    body["status"] = "misconfigured";
    body["reason"] = error.what();
  }
  return {.text = indented(body)};
}

}  // namespace

std::vector<Tool> nextpdf_tools(const std::optional<Remote>& remote) {
  const auto tool = [&](std::string name, std::string description, Query (*query)(const Json&),
                        std::vector<Parameter> parameters) {
    parameters.push_back(password_parameter());
    const auto run = [=](const Json& arguments, const Context& context) {
      return reply_of(ask(query(arguments), remote, context));
    };
    return Tool{std::move(name), std::move(description), std::move(parameters), run, error_reply};
  };
  const auto path_named = [](std::string name) {
    return source_parameter(std::move(name), "A path, URL or base64.");
  };
  const Parameter path = path_named("pdf_path");
  const Parameter max_pages = {
      .name = "max_pages", .type = Type::integer, .description = "From page_start on.", .default_value = 50};
  const Parameter page_index = page_parameter("page_index"), page_start = page_parameter("page_start");

  return {
      tool("nextpdf_extract_text", "A PDF's text blocks as JSON, each cited by page (from 0) and box.",
           text_query,
           {path,
            max_pages,
            page_index,
            {.name = "headings_only", .type = Type::boolean, .default_value = false},
            page_start}),
      tool("nextpdf_extract_tables", "A PDF's tables as JSON, with a box for each cell. Pages count from 0.",
           tables_query, {path, max_pages, page_start, page_parameter("page_end")}),
      tool("nextpdf_get_ast",
           "A PDF's whole node tree as JSON. Large: give token_budget. Pages count from 0.", ast_query,
           {path, max_pages, {.name = "token_budget", .type = Type::integer, .minimum = 1}, page_start}),
      tool("nextpdf_info", "A PDF's page count, hash and estimated tokens.", info_query, {path}),
      tool("nextpdf_search", "A PDF's nodes by type (heading, table, ...), page (from 0) or substring.",
           search_query,
           {path,
            {.name = "node_type"},
            page_index,
            {.name = "text_query"},
            {.name = "max_results", .type = Type::integer, .default_value = 100, .minimum = 0}}),
      tool("nextpdf_get_outline", "A PDF's headings, with page (from 0) and depth.", outline_query, {path}),
      tool("nextpdf_diff", "The nodes added, removed or changed between two PDFs.", diff_query,
           {path_named("original_pdf_path"), path_named("modified_pdf_path")}),
      {"nextpdf_health",
       "Whether the nextpdf tools are ready, and where they run.",
       {},
       [=](const Json&, const Context& context) { return health(remote, context); },
       error_reply},
  };
}

}  // namespace bifolio::tools
