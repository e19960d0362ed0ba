#include "cli/batch.h"

#include <map>

#include "model/error.h"

namespace bifolio::cli {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& path) {
  std::error_code ignored;
  const fs::path full = fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  return full.has_filename() ? full : full.parent_path();
}

void refuse_clashes(const std::vector<BatchItem>& items) {
  std::map<fs::path, const BatchItem*> writers;
  for (const BatchItem& item : items)
    if (const auto [other, fresh] = writers.emplace(resolved(item.target), &item); !fresh)
      fail(ErrorCode::bad_argument, "{} and {} would both be written to {}", other->second->label, item.label,
           item.target.string());
  for (const BatchItem& item : items)
    if (const auto writer = writers.find(resolved(item.label)); writer != writers.end())
      fail(ErrorCode::bad_argument, "the result of {} would replace the input {}", writer->second->label,
           item.label);
}

}  // namespace

std::vector<BatchItem> plan_batch(const std::vector<std::string>& sources, const fs::path& out,
                                  std::string_view extension, const input::SourceResolver& resolver) {
  const fs::path results = out.empty() ? out : resolved(out);
  const auto target_for = [&](const fs::path& name) {
    return out.empty() ? out : (out / name).concat(extension);
  };
  std::vector<BatchItem> items;
  for (const std::string& source : sources) {
    if (!resolver.is_folder(source)) {
      const std::string label = input::display_name(source);
      const fs::path name = fs::path(label).filename();
      items.push_back({source, label, target_for(name.empty() ? "index" : name)});
      continue;
    }
    const fs::path folder = resolved(source);
    if (folder == results) fail(ErrorCode::bad_argument, "--out must not be the folder that is being read");
    const bool holds_results = !out.empty() && input::is_inside(results, folder);
    for (const input::FolderEntry& entry : resolver.list(source))
      if (!holds_results || !input::is_inside(folder / entry.relative, results))
        items.push_back({entry.path, entry.path, target_for(entry.relative), entry.skipped});
  }
  if (!out.empty()) refuse_clashes(items);
  return items;
}

}  // namespace bifolio::cli
