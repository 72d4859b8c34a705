// libFuzzer's entry points. BAREHAND_FUZZ names the reader: "config" or "trace".
#include <cstdint>
#include <fstream>

#include "platform/files.h"
#include "platform/process.h"
#include "platform/system.h"
#include "stress/fuzz/targets.h"

extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace barehand;
    static const std::string reader = platform::variable("BAREHAND_FUZZ").value_or("");
    fuzz::require(reader == "config" || reader == "trace", R"(set BAREHAND_FUZZ to "config" or "trace")");
    static const platform::TemporaryFolder folder;
    const std::filesystem::path file = folder.path() / "input";
    std::ofstream(file, std::ios::binary) << std::string(data, data + size);
    (reader == "config" ? fuzz::read_config : fuzz::read_trace)(file);
    return 0;
}

[[gnu::visibility("default")]] std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                                                   std::size_t max_size, unsigned seed) {
    if (seed % 4 == 0) {
        return LLVMFuzzerMutate(data, size, max_size);
    }
    const std::string mutated = barehand::fuzz::mutate_json(std::string(data, data + size), seed);
    return mutated.copy(reinterpret_cast<char*>(data), max_size);
}
}
