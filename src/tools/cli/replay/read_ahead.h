#pragma once

#include <future>
#include <vector>

#include "trace/reader.h"

namespace barehand::cli {

/// Parses a trace one batch ahead on another thread, because parsing takes longer than all the rest of a
/// replay.
class ReadAhead {
public:
    struct Batch {
        std::vector<trace::Frame> frames;
        std::uintmax_t bytes_read = 0;
    };

    /// The caller must not use the reader until next() has returned an empty batch.
    explicit ReadAhead(trace::Reader& reader) : reader_(reader) { start(); }

    /// The next batch, which is empty at the end of the trace. Rethrows the reader's exceptions.
    Batch next() {
        Batch batch = next_batch_.get();
        if (!batch.frames.empty()) {
            start();
        }
        return batch;
    }

private:
    static constexpr std::size_t kBatchFrames = 64;

    void start() {
        next_batch_ = std::async(std::launch::async, [&reader = reader_] {
            Batch batch;
            batch.frames.reserve(kBatchFrames);
            for (std::optional<trace::Frame> frame;
                 batch.frames.size() < kBatchFrames && (frame = reader.next());) {
                batch.frames.push_back(std::move(*frame));
            }
            batch.bytes_read = reader.bytes_read();
            return batch;
        });
    }

    trace::Reader& reader_;
    std::future<Batch> next_batch_;
};

}  // namespace barehand::cli
