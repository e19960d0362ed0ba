#include "tools/nextpdf/connect.h"

#include <algorithm>
#include <memory>

namespace bifolio::tools::nextpdf {
namespace {

using Type = Parameter::Type;

std::vector<Endpoint> make_endpoints() {
  const Parameter start = page_parameter("page_range_start"), end = page_parameter("page_range_end");
  const Parameter page = page_parameter("page_index"), password = password_parameter();
  return {
      {Operation::document,
       "/v1/ast/document",
       "The tree of a document",
       {"pdf_data"},
       {start, end, {.name = "token_budget", .type = Type::integer, .minimum = 1}, password},
       document_view},
      {Operation::text,
       "/v1/ast/extract-cited-text",
       "Text blocks with citations",
       {"pdf_data"},
       {page, {.name = "headings_only", .type = Type::boolean}, password},
       text_view},
      {Operation::search,
       "/v1/ast/search",
       "Nodes by type, page or text",
       {"pdf_data"},
       {{.name = "max_results", .type = Type::integer, .default_value = 100, .minimum = 0},
        {.name = "node_type"},
        page,
        {.name = "text_query"},
        password},
       search_view},
      {Operation::node,
       "/v1/ast/node",
       "One node with its subtree",
       {"pdf_data"},
       {{.name = "node_id", .required = true}, password},
       node_view},
      {Operation::tables,
       "/v1/tools/extract_cited_tables",
       "Tables with citations",
       {"pdf_data"},
       {start, end, password},
       tables_view},
      {Operation::diff,
       "/v1/tools/get_ast_diff",
       "The nodes that differ between two documents",
       {"original_pdf_data", "modified_pdf_data"},
       {password},
       diff_view},
  };
}

int status_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::bad_argument:
      return 400;
    case ErrorCode::forbidden:
      return 403;
    case ErrorCode::not_found:
      return 404;
    case ErrorCode::too_large:
      return 413;
    case ErrorCode::unsupported:
    case ErrorCode::damaged:
    case ErrorCode::password:
    case ErrorCode::crashed:
      return 422;
    case ErrorCode::network:
      return 502;
    case ErrorCode::unavailable:
    case ErrorCode::cancelled:
      return 503;
    case ErrorCode::timeout:
      return 504;
    default:
      return 500;
  }
}

bool needs_heuristics(const Document& document) {
  bool has_text = false;
  for (const Page& page : document.pages) {
    for (const Block& block : page.blocks) {
      if (block.origin == Origin::tags || block.origin == Origin::office) return false;
      has_text = true;
    }
  }
  return has_text;
}

}  // namespace

std::span<const Endpoint> endpoints() {
  static const std::vector<Endpoint> kEndpoints = make_endpoints();
  return kEndpoints;
}

const Endpoint& endpoint_of(Operation operation) {
  return *std::ranges::find(endpoints(), operation, &Endpoint::operation);
}

Answer refusal(int status, std::string_view code, std::string_view message) {
  return {status, {{"code", code}, {"message", message}}};
}

Answer refusal(const Error& error) {
  const bool is_late = error.code() == ErrorCode::timeout;
  return refusal(status_of(error.code()), is_late ? kBuildTimeout : name_of(error.code()), error.what());
}

PageIndexes pages_asked(const Json& request) {
  return request.contains("page_index") ? page_indexes(request, "page_index", "page_index")
                                        : page_indexes(request, "page_range_start", "page_range_end");
}

PageIndexes pages_admitted(const Json& request) {
  PageIndexes pages = pages_asked(request);
  if (request.contains("max_pages")) {
    const int most = std::clamp(request["max_pages"].get<int>(), 1, limits::kPages + 1);
    pages.last = std::min(pages.last, pages.first + most - 1);
  }
  return pages;
}

void state_page_cap(Json& body, const Json& request) {
  if (body.contains("next_page_index"))
    return;  // Going on from the cap would skip what an earlier cut left out.
  const int next = pages_admitted(request).last + 1;
  state_cut(body, next,
            fmt::format("max_pages ended the result. Raise it, or go on with page_start={}.", next));
}

Answer answer_locally(const Endpoint& endpoint, std::span<const input::Source> files, const Json& request,
                      const Context& context, bool heuristics) {
  const PageIndexes pages = pages_admitted(request);
  const engine::ReadOptions options{.password = request.value("password", ""), .hash = true};
  std::vector<std::shared_ptr<const Document>> documents(files.size());
  context.engine.for_each(
      files.size(), [&](std::size_t i) { documents[i] = read_printed(files[i], pages, options, context); });

  std::vector<Ast> trees;
  for (const auto& document : documents) {
    if (!heuristics && needs_heuristics(*document)) {
      return refusal(422, kNoStructTree,
                     "the PDF has no structure tree, and this server has --no-heuristics");
    }
    trees.emplace_back(*document);
  }

  Answer answer{.body = endpoint.view(trees, request, context.control.stop)};
  const bool is_pair = documents.size() == 2;
  state_gaps(answer.body, *documents.front(), is_pair ? "In the original: " : "");
  if (is_pair) state_gaps(answer.body, *documents.back(), "In the modified file: ");
  if (pages.last < std::min(pages_asked(request).last, documents.front()->page_count - 1)) {
    state_page_cap(answer.body, request);
  }
  return answer;
}

}  // namespace bifolio::tools::nextpdf
