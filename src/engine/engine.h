#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/control.h"
#include "engine/settings.h"
#include "input/source.h"
#include "model/document.h"
#include "model/overlay.h"
#include "model/page_set.h"

namespace bifolio::engine {

enum class OcrMode { automatic, off, force };

struct ReadOptions {
  PageSet pages;  // Pages that the document does not have are ignored.
  OcrMode ocr = OcrMode::automatic;
  OcrOptions recognition;
  std::string password;
  bool printed = false;  // Read an Office file as LibreOffice prints it, with real pages and boxes.
  bool explain = false;  // Keep the rules behind each block, and the candidates that layout rejected.
  bool hash = false;     // Fill in `Document::sha256` even when no cache needs it.
};

struct ViewOptions {
  int page = 1;
  std::optional<Box> area;  // In the page's units; the whole page when absent.
  std::vector<Overlay> overlays;
  std::string password;
  int long_side = 1568;       // In pixels. Photos and scans are enlarged at most twofold.
  std::size_t max_bytes = 0;  // When a PNG would be larger, the picture is a JPEG that fits. 0 is no bound.
};

struct EngineContext;

// Reads documents in worker processes, which start on first need. Any number of threads may share it.
class Engine {
 public:
  explicit Engine(Settings settings);
  ~Engine();

  // Fails when the file cannot be opened, or when every page asked for fails. Otherwise a page that cannot
  // be read has a notice. The same request gets the same pointer for as long as the memory cache holds it.
  std::shared_ptr<const Document> read(const input::Source& source, const ReadOptions& options,
                                       const Control& control = {});

  // A picture of a page. For an Office file, pages and boxes are those of a `printed` read.
  EncodedImage view(const input::Source& source, const ViewOptions& options, const Control& control = {});

  // The source's SHA-256. `read` does not compute it again for a file that has lain unchanged.
  std::string digest(const input::Source& source);

  // Calls `work` for 0 to count - 1 on enough threads to keep the workers busy, and waits for all of them.
  // The first exception stops further calls and is rethrown.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& work) const;

  const Settings& settings() const { return settings_; }

 private:
  input::Source printed(const input::Source& source, const Control& control);

  Settings settings_;
  std::unique_ptr<EngineContext> context_;
};

}  // namespace bifolio::engine
