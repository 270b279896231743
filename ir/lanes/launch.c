#include "ir/lanes/launch.h"

IR_FUNCTION void run_block(Wavefront *wavefront, const Launch *launch, uint32_t index) {
  ON_LEADER (&wavefront->lanes) {
    const DeviceTask *planned = &launch->tasks[index];
    Task task = {launch->pool,
                 &launch->pipeline,
                 {planned->size, launch->inputs + planned->input},
                 planned->anchors,
                 planned->candidate,
                 launch->growth,
                 launch->workspaces + planned->workspace,
                 &launch->reports[index],
                 launch->rule_counts,
                 launch->store};
    wavefront->task = task;
  }
  rewrite_task(wavefront);
  ON_LEADER (&wavefront->lanes) launch->results[index] = wavefront->task.result;
}
