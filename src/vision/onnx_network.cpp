// Networks on ONNX Runtime: for NVIDIA GPUs, and for graphs that OpenVINO cannot load. The library is opened
// on first need, so that a CUDA build can take the place of the one that Bifolio comes with.
#include <cstdlib>
#include <string>

#include <dlfcn.h>

#define ORT_API_MANUAL_INIT
#include <onnxruntime/core/session/onnxruntime_cxx_api.h>

#include "model/error.h"
#include "vision/runtimes.h"

namespace bifolio::vision {
namespace {

constexpr const char* kLibraryVariable = "BIFOLIO_ONNXRUNTIME";
#ifdef __APPLE__
constexpr const char* kLibrary = "libonnxruntime.dylib";
#else
constexpr const char* kLibrary = "libonnxruntime.so.1";
#endif
// The oldest interface with all that is called here, so that any build since 1.17 will do.
constexpr std::uint32_t kApiVersion = 17;

const OrtApi* open_library() {
  const char* chosen = std::getenv(kLibraryVariable);
  void* library = dlopen(chosen != nullptr && *chosen != 0 ? chosen : kLibrary, RTLD_NOW | RTLD_LOCAL);
  void* entry = library == nullptr ? nullptr : dlsym(library, "OrtGetApiBase");
  const OrtApi* api =
      entry == nullptr ? nullptr : reinterpret_cast<decltype(&OrtGetApiBase)>(entry)()->GetApi(kApiVersion);
  if (api == nullptr) {
    fail(ErrorCode::unavailable, "ONNX Runtime cannot be opened: {}. Set {} to the path of its library.",
         entry == nullptr ? dlerror() : "it is older than 1.17", kLibraryVariable);
  }
  return api;
}

// Never destroyed: the library's own statics may go first at exit.
Ort::Env& environment() {
  static Ort::Env* const kEnvironment = [] {
    Ort::InitApi(open_library());
    return new Ort::Env(ORT_LOGGING_LEVEL_FATAL, "bifolio");
  }();
  return *kEnvironment;
}

[[noreturn]] void fail_for_gpu(int gpu, std::string_view why) {
  fail(ErrorCode::unavailable,
       "GPU {} cannot be used. Set {} to the library of a CUDA build of ONNX Runtime, or set OCR_DEVICE=cpu. "
       "ONNX Runtime says: {}",
       gpu, kLibraryVariable, why);
}

Ort::Session open_session(const NetworkSource& source, const NetworkOptions& options,
                          const OcrSettings& settings) {
  const Ort::Env& shared = environment();
  Ort::SessionOptions wanted;
  wanted.SetIntraOpNumThreads(options.all_cores ? settings.threads : 1);
  wanted.AddConfigEntry("session.intra_op.allow_spinning", "0");
  wanted.DisableMemPattern();  // It would keep a plan for every width of line.
  try {
    if (settings.gpu) {
      OrtCUDAProviderOptions cuda;
      cuda.device_id = *settings.gpu;
      cuda.cudnn_conv_algo_search = OrtCudnnConvAlgoSearchHeuristic;  // The default times each new shape.
      wanted.AppendExecutionProvider_CUDA(cuda);
    }
    if (const auto* bytes = std::get_if<1>(&source)) return {shared, bytes->data(), bytes->size(), wanted};
    return {shared, std::get<0>(source).c_str(), wanted};
  } catch (const Ort::Exception& error) {
    const OrtErrorCode code = error.GetOrtErrorCode();
    if (settings.gpu && code != ORT_INVALID_PROTOBUF) fail_for_gpu(*settings.gpu, error.what());
    if (source.index() != 0) throw;
    fail_as_damaged(std::get<0>(source), "it is not a network that ONNX Runtime can load");
  }
}

// `converted` holds the values when they were integers.
TensorView view_of(const Ort::Value& value, std::vector<float>& converted) {
  const auto info = value.GetTensorTypeAndShapeInfo();
  const auto convert = [&](const auto* integers) {
    converted.assign(integers, integers + info.GetElementCount());
    return TensorView{info.GetShape(), converted};
  };
  switch (info.GetElementType()) {
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_INT32:
      return convert(value.GetTensorData<std::int32_t>());
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64:
      return convert(value.GetTensorData<std::int64_t>());
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT:
      return {info.GetShape(), {value.GetTensorData<float>(), info.GetElementCount()}};
    default:
      fail(ErrorCode::unavailable, "A model gives an output that is neither float32 nor an integer.");
  }
}

std::vector<const char*> c_strings(const std::vector<std::string>& names) {
  std::vector<const char*> pointers(names.size());
  std::ranges::transform(names, pointers.begin(), &std::string::c_str);
  return pointers;
}

class OnnxNetwork final : public Network {
 public:
  explicit OnnxNetwork(Ort::Session session)
      : session_(std::move(session)),
        inputs_(session_.GetInputNames()),
        outputs_(session_.GetOutputNames()) {}

  void visit(std::span<const Tensor> inputs, const Visitor& use) override {
    if (inputs.size() != inputs_.size()) {
      fail(ErrorCode::unavailable, "A model takes {} inputs where {} were expected.", inputs_.size(),
           inputs.size());
    }
    const auto memory = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeCPU);
    std::vector<Ort::Value> given;
    for (const auto& [shape, values] : inputs) {
      given.push_back(Ort::Value::CreateTensor(memory, const_cast<float*>(values.data()), values.size(),
                                               shape.data(), shape.size()));
    }
    const std::vector<Ort::Value> results =
        session_.Run({}, c_strings(inputs_).data(), given.data(), given.size(), c_strings(outputs_).data(),
                     outputs_.size());
    std::vector<std::vector<float>> converted(results.size());
    std::vector<TensorView> views(results.size());
    std::ranges::transform(results, converted, views.begin(), view_of);
    use(views);
  }

 private:
  Ort::Session session_;
  std::vector<std::string> inputs_, outputs_;
};

}  // namespace

std::unique_ptr<Network> load_on_onnxruntime(const NetworkSource& source, const NetworkOptions& options,
                                             const OcrSettings& settings) {
  return std::make_unique<OnnxNetwork>(open_session(source, options, settings));
}

}  // namespace bifolio::vision
