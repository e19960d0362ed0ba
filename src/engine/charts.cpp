#include "engine/charts.h"

#include <algorithm>
#include <ranges>

#include <nlohmann/json.hpp>

#include "engine/viewing.h"
#include "input/base64.h"
#include "input/http_client.h"
#include "model/unicode.h"

namespace bifolio::engine {
namespace {

using Json = nlohmann::json;
using std::chrono::milliseconds;

constexpr int kPictureSide = 1024;  // PaddleOCR-VL scales anything larger down to about this.
constexpr int kMostTokens = 4096;
constexpr float kEstimateConfidence = 0.5;

std::string completions_url(std::string url) {
  while (url.ends_with('/')) url.pop_back();
  if (url.ends_with("/chat/completions")) return url;
  return url + (url.ends_with("/v1") ? "" : "/v1") + "/chat/completions";
}

std::string ask_model(const Settings& settings, const EncodedImage& picture, milliseconds patience,
                      const std::stop_token& stop) {
  const std::string uri =
      fmt::format("data:{};base64,{}", picture.mime_type, input::to_base64(picture.bytes));
  const Json content = {{{"type", "image_url"}, {"image_url", {{"url", uri}}}},
                        {{"type", "text"}, {"text", "Chart Recognition:"}}};
  const Json body = {{"model", settings.vlm_model},
                     {"temperature", 0},
                     {"max_tokens", kMostTokens},
                     {"messages", Json::array({{{"role", "user"}, {"content", content}}})}};
  const input::HttpResponse response = input::send({.url = completions_url(settings.vlm_url),
                                                    .headers = {"Content-Type: application/json"},
                                                    .bearer_token = settings.vlm_key,
                                                    .body = body.dump(),
                                                    .timeout = patience,
                                                    .max_bytes = limits::kMebibyte,
                                                    .stop = stop});
  if (response.status != 200)
    fail(ErrorCode::network, "the model's server answered with status {}", response.status);
  try {
    const Json choice = Json::parse(response.body).at("choices").at(0);
    if (choice.value("finish_reason", Json()) == "length")
      fail(ErrorCode::damaged, "the model's answer never ended");
    return choice.at("message").at("content");
  } catch (const Json::exception&) {
    fail(ErrorCode::network, "the model's server did not answer with a chat completion");
  }
}

// A row to a line, with bars between the cells. A Markdown table's outer bars and its rule may be there too.
Table parse_table(std::string_view answer, const Box& box) {
  Table table{.header_rows = 1};
  for (const auto piece : std::views::split(answer, '\n')) {
    std::string_view line = trimmed(std::string_view(piece));
    if (!line.contains('|') || line.find_first_not_of("|-: ") == std::string_view::npos) continue;
    if (line.starts_with('|') && line.ends_with('|')) line = line.substr(1, line.size() - 2);
    int column = 0;
    for (const auto cell : std::views::split(line, '|'))
      table.cells.push_back({.row = table.rows,
                             .column = column++,
                             .text = {std::string(trimmed(std::string_view(cell)))},
                             .box = box,
                             .confidence = kEstimateConfidence});
    table.columns = std::max(table.columns, column);
    ++table.rows;
  }
  if (table.rows < 2) fail(ErrorCode::damaged, "the model's answer is not a table");
  return table;
}

milliseconds time_left(const Control& control) {
  if (!control.deadline) return limits::kChartTime;
  const auto left = std::chrono::ceil<milliseconds>(*control.deadline - std::chrono::steady_clock::now());
  if (left <= milliseconds::zero()) fail(ErrorCode::timeout, "time ran out");
  return std::min<milliseconds>(left, limits::kChartTime);
}

void estimate(Job& job, int page, Block& chart) {
  const milliseconds patience = time_left(job.control);
  const ViewOptions crop{
      .page = page, .area = chart.box, .password = job.options.password, .long_side = kPictureSide};
  const EncodedImage picture = view_page(job.context, job.source, crop, job.control);
  chart.table = parse_table(ask_model(job.context.settings, picture, patience, job.control.stop), chart.box);
  chart.origin = Origin::estimated;
  chart.confidence = kEstimateConfidence;
}

}  // namespace

void estimate_charts(Job& job, Document& document) {
  std::optional<Error> outage;  // A server that is down or stalled is waited for once, not once a chart.
  for (Page& page : document.pages)
    for (Block& block : page.blocks) {
      if (block.kind != BlockKind::chart || !block.table.cells.empty()) continue;
      try {
        if (outage) throw Error(*outage);
        estimate(job, page.number, block);
      } catch (const Error& error) {
        if (error.code() == ErrorCode::cancelled) throw;
        if (error.code() == ErrorCode::timeout || error.code() == ErrorCode::network) outage = error;
        job.note(page, {Notice::Kind::info, fmt::format("The data of chart p{}.{} was not estimated: {}",
                                                        page.number, block.number, error.what())});
      }
    }
}

}  // namespace bifolio::engine
