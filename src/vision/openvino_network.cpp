// Networks on the CPU. Each core runs a whole small input by itself, such as a line or a band of the page:
// that needs no synchronisation inside a layer, so nothing spins and the speed grows with the cores.
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <mutex>
#include <numeric>

#include <openvino/core/preprocess/pre_post_process.hpp>
#include <openvino/core/version.hpp>
#include <openvino/runtime/core.hpp>
#include <unistd.h>

#include "model/error.h"
#include "model/version.h"
#include "vision/quantize.h"
#include "vision/rewrite.h"
#include "vision/runtimes.h"

namespace bifolio::vision {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDevice = "CPU";
constexpr const char* kLogitsName = "bifolio_logits";

// OpenVINO has kernels of its own beside oneDNN's, and crashes when only one set has its instructions capped.
// This runs before any thread starts.
[[maybe_unused]] const bool kCapsAgree = [] {
  const char* cap = std::getenv("ONEDNN_MAX_CPU_ISA");
  return cap == nullptr || setenv("OV_CPU_MAX_ISA", cap, 1) == 0;
}();

ov::Core& core() {
  static ov::Core instance;
  return instance;
}

bool cpu_has(std::string_view capability) {
  return std::ranges::contains(core().get_property(kDevice, ov::device::capabilities), capability);
}

ov::AnyMap properties(const NetworkOptions& options, int threads) {
  const bool half = !options.exact && cpu_has(ov::device::capability::BF16);
  return {ov::hint::inference_precision(half ? ov::element::bf16 : ov::element::f32),
          ov::num_streams(options.all_cores ? 1 : threads), ov::inference_num_threads(threads),
          ov::hint::enable_cpu_pinning(false), ov::hint::enable_hyper_threading(true)};
}

// Every CPU with bfloat16 also has VNNI. Without it, x86 adds pairs of byte products in 16 bits, which
// overflows unless the weights leave a bit free.
int weight_limit() { return cpu_has(ov::device::capability::BF16) ? 127 : 63; }

std::shared_ptr<ov::Model> read_model(const fs::path& file, const NetworkOptions& options) {
  std::shared_ptr<ov::Model> model;
  try {
    model = core().read_model(file);
  } catch (const std::exception&) {
    fail_as_damaged(file, "it is not an ONNX network that OpenVINO can load");
  }
  if (options.logits && drop_final_softmax(*model)) model->output(0).set_names({kLogitsName});
  fold_enlargement(*model);
  if (!options.exact && cpu_has(ov::device::capability::INT8)) {
    const ov::Tensor mapped = ov::read_tensor_data(file);
    const auto* bytes = mapped.data<const std::uint8_t>();
    quantize(*model, std::reduce(bytes, bytes + mapped.get_size(), 0U), weight_limit());
  }
  ov::preprocess::PrePostProcessor processor(model);
  for (std::size_t i = 0; i < model->outputs().size(); ++i) {
    processor.output(i).tensor().set_element_type(ov::element::f32);
  }
  return processor.build();
}

// <model>/<hash of all that the compiled form depends on>
fs::path compiled_path(const fs::path& file, const NetworkOptions& options, const OcrSettings& settings) {
  std::error_code missing;
  const std::string identity = fmt::format(
      "{} {} {} {} {} {} {} {} {} {} {}", file.string(), fs::file_size(file, missing),
      fs::last_write_time(file, missing).time_since_epoch().count(), options.exact, options.logits, version(),
      ov::get_openvino_version().buildNumber, core().get_property(kDevice, ov::device::full_name),
      weight_limit(), quantization_fingerprint(), kRewriteRevision);
  return settings.compiled_models / file.parent_path().filename() /
         fmt::format("{:016x}", std::hash<std::string>{}(identity));
}

// The cache only saves time, so a folder that cannot be written is no error.
void save_compiled(ov::CompiledModel& compiled, const fs::path& path) {
  std::error_code ignored;
  fs::remove_all(path.parent_path(), ignored);
  fs::create_directories(path.parent_path(), ignored);
  const fs::path draft = fmt::format("{}.{}", path.string(), getpid());
  std::ofstream stream(draft, std::ios::binary);
  if (stream) compiled.export_model(stream);
  stream.close();
  if (stream) fs::rename(draft, path, ignored);
}

ov::CompiledModel compile(const fs::path& file, const NetworkOptions& options, const OcrSettings& settings) {
  const ov::AnyMap wanted = properties(options, std::max(1, settings.threads));
  if (settings.compiled_models.empty())
    return core().compile_model(read_model(file, options), kDevice, wanted);
  const fs::path cached = compiled_path(file, options, settings);
  try {
    return core().import_model(ov::read_tensor_data(cached), kDevice, wanted);
  } catch (const std::exception&) {
    ov::CompiledModel compiled = core().compile_model(read_model(file, options), kDevice, wanted);
    save_compiled(compiled, cached);
    return compiled;
  }
}

ov::CompiledModel compile(std::span<const unsigned char> bytes, const NetworkOptions& options,
                          const OcrSettings& settings) {
  return core().compile_model({bytes.begin(), bytes.end()}, ov::Tensor(), kDevice,
                              properties(options, std::max(1, settings.threads)));
}

class OpenVinoNetwork final : public Network {
 public:
  explicit OpenVinoNetwork(ov::CompiledModel model) : model_(std::move(model)) {}

  void visit(std::span<const Tensor> inputs, const Visitor& use) override {
    ov::InferRequest request = take_request();
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const auto& [shape, values] = inputs[i];
      request.set_input_tensor(
          i, {ov::element::f32, ov::Shape(shape.begin(), shape.end()), const_cast<float*>(values.data())});
    }
    request.infer();

    std::vector<TensorView> outputs;
    for (std::size_t i = 0; i < model_.outputs().size(); ++i) {
      const ov::Tensor output = request.get_output_tensor(i);
      const ov::Shape& shape = output.get_shape();
      outputs.push_back({{shape.begin(), shape.end()}, {output.data<const float>(), output.get_size()}});
    }
    use(outputs);
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(request));
  }

  bool gives_logits() const override { return model_.output(0).get_names().contains(kLogitsName); }

 private:
  ov::InferRequest take_request() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return model_.create_infer_request();
    ov::InferRequest request = std::move(idle_.back());
    idle_.pop_back();
    return request;
  }

  ov::CompiledModel model_;
  std::mutex mutex_;
  std::vector<ov::InferRequest> idle_;
};

}  // namespace

std::unique_ptr<Network> load_on_openvino(const NetworkSource& source, const NetworkOptions& options,
                                          const OcrSettings& settings) {
  return std::make_unique<OpenVinoNetwork>(
      std::visit([&](const auto& from) { return compile(from, options, settings); }, source));
}

}  // namespace bifolio::vision
