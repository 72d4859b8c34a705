#pragma once

#include "layer/loader/creation.h"

#include <openxr/openxr_loader_negotiation.h>

#include <span>
#include <string>
#include <vector>

namespace barehand::layer {

/// The layers below this one. If the manifest is installed twice, the loader lists this layer again further
/// down; those entries are spliced out, so that the hands are filtered once.
class ChainBelow {
public:
    explicit ChainBelow(const XrApiLayerCreateInfo& given) : info_(given) {
        for (const XrApiLayerNextInfo* link = given.nextInfo; link != nullptr; link = link->next) {
            if (links_.empty() || std::string_view(link->layerName) != kLayerName) {
                links_.push_back(*link);
            } else {
                links_.back().nextGetInstanceProcAddr = link->nextGetInstanceProcAddr;
                links_.back().nextCreateApiLayerInstance = link->nextCreateApiLayerInstance;
            }
        }
        for (std::size_t index = 0; index < links_.size(); ++index) {
            links_[index].next = index + 1 < links_.size() ? &links_[index + 1] : nullptr;
        }
        info_.nextInfo = links_.front().next;
    }

    XrResult create(const XrInstanceCreateInfo& info, XrInstance* handle) const {
        return links_.front().nextCreateApiLayerInstance(&info, &info_, handle);
    }

    [[nodiscard]] PFN_xrGetInstanceProcAddr get_proc_addr() const {
        return links_.front().nextGetInstanceProcAddr;
    }

    /// The end of the chain, where the loader leads straight to the runtime.
    [[nodiscard]] PFN_xrGetInstanceProcAddr runtime_get_proc_addr() const {
        return links_.back().nextGetInstanceProcAddr;
    }

    [[nodiscard]] bool has_layers() const { return links_.size() > 1; }

    [[nodiscard]] std::vector<std::string> names() const {
        std::vector<std::string> names;
        for (const XrApiLayerNextInfo& link : std::span(links_).subspan(1)) {
            names.emplace_back(link.layerName);
        }
        return names;
    }

private:
    XrApiLayerCreateInfo info_;
    std::vector<XrApiLayerNextInfo> links_;
};

}  // namespace barehand::layer
