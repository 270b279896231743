// The CPU quota is found in both versions of control groups, on a host and inside a container.
#include "host/support/cores.h"

#include <stdlib.h>
#include <unistd.h>

#include "tests/check.h"

int main(void) {
  char folder[] = "/tmp/wavefold-cores-XXXXXX";
  CHECK(mkdtemp(folder) && !chdir(folder));
  CHECK(!system( // NOLINT(bugprone-command-processor): a fixed command.
      "mkdir -p two/a/b one/cpu && echo '0::/a/b' > host && echo '0::/' > top &&"
      "echo 'max 100000' > two/a/b/cpu.max && echo '250000 100000' > two/a/cpu.max &&"
      "printf '3:cpuset:/x\\n2:cpu,cpuacct:/docker/unseen\\n0::/\\n' > container &&"
      "echo 50000 > one/cpu/cpu.cfs_quota_us && echo 100000 > one/cpu/cpu.cfs_period_us"));
  CHECK(cpu_quota("host", "two") == 3);
  CHECK(cpu_quota("top", "two/a") == 3);
  CHECK(cpu_quota("top", "two/a/b") == UINT32_MAX);
  CHECK(cpu_quota("container", "one") == 1);
  CHECK(cpu_quota("absent", "one") == UINT32_MAX);
  CHECK(!system("rm -r one two host top container") && !rmdir(folder)); // NOLINT(bugprone-command-processor)
  return 0;
}
