#include <fstream>
#include <sstream>

#include "stress/fuzz/targets.h"
#include "trace/reader.h"
#include "trace/writer.h"

namespace barehand::fuzz {
namespace {

std::string rewritten(const std::filesystem::path& file) {
    trace::Reader reader(file);
    std::ostringstream text;
    trace::write(text, reader.header());
    while (const std::optional<trace::Frame> frame = reader.next()) {
        trace::write(text, *frame);
    }
    return text.str();
}

}  // namespace

void read_trace(const std::filesystem::path& file) {
    std::string once;
    try {
        once = rewritten(file);
    } catch (const trace::Error& error) {
        require(std::string(error.what()).find(file.string()) != std::string::npos,
                "an error names the file");
        return;
    }
    std::ofstream(file, std::ios::binary) << once;
    require(rewritten(file) == once, "a written trace reads back the same");
}

}  // namespace barehand::fuzz
