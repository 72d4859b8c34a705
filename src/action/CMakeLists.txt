barehand_module(action action_table.cpp dpad.cpp handover.cpp input_binding.cpp profiles.cpp source_names.cpp
    USES barehand_options)
