// Every bound on what Bifolio accepts. docs/limits.md lists the same values for users.
#pragma once

#include <chrono>
#include <cstddef>

namespace bifolio::limits {

constexpr std::size_t kMebibyte = std::size_t{1} << 20;

constexpr std::size_t kSourceBytes = 1024 * kMebibyte;
constexpr std::size_t kRequestBytes = 300 * kMebibyte;  // One HTTP body or MCP message.
constexpr std::size_t kUnzippedBytes = 1024 * kMebibyte;
constexpr std::size_t kWorkerMemoryBytes = 4096 * kMebibyte;
constexpr std::size_t kMemoryCacheBytes = 256 * kMebibyte;
constexpr std::size_t kDiskCacheBytes = 1024 * kMebibyte;

constexpr int kPages = 50'000;
constexpr int kFolderFiles = 100'000;
constexpr long kImagePixels = 250'000'000;
constexpr int kTableCells = 20'000'000;  // Grid positions in one table.
constexpr int kNesting = 64;             // Forms, tags, groups and tables inside each other.
constexpr int kRedirects = 10;

constexpr std::chrono::seconds kPageTime{30};  // To parse, lay out or draw one page.
constexpr std::chrono::seconds kOcrTime{300};  // To recognise one page.
constexpr std::chrono::seconds kConversionTime{120};
constexpr std::chrono::seconds kChartTime{60};  // For a vision-language model to answer on one chart.
constexpr std::chrono::seconds kFetchTime{120};
constexpr std::chrono::seconds kReplyTime{45};  // After this, a tool returns the pages that are done.

constexpr int kReplyTokens = 8'000;

}  // namespace bifolio::limits
