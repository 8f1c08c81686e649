package plugin_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// What run-blueprint-build puts in place of its words, for each of its jobs.
var (
	productJob = []string{"CONTENT", "placeholder", "SCORE", "80", "JOB_FLAGS", ""}
	moveJob    = []string{"CONTENT", "original", "SCORE", "95", "JOB_FLAGS", "--same-words"}
)

// buildCommands returns the commands of run-blueprint-build, ready to run.
func buildCommands(t *testing.T, root string, job []string) (commands []string) {
	words := []string{"'OUT", "'" + outDir, "'APP", "'my-app", "FRAMEWORK", "vite", "LANG", "en", "FREE_PORT", strconv.Itoa(harness.SparePort(t))}
	fill := strings.NewReplacer(append(words, job...)...)
	for _, block := range fenced("sh", read(t, root, "skills", "run-blueprint-build", "SKILL.md")) {
		commands = append(commands, fill.Replace(block))
	}
	return commands
}

func TestTheBuildSkillsCommandsPassTheGuardDuringARun(t *testing.T) {
	t.Parallel()
	sh := startRun(t)
	for _, job := range [][]string{productJob, moveJob} {
		for _, command := range buildCommands(t, harness.Root(), job) {
			// The client puts in the plugin's folder before the agent reads the skill.
			expect(t, sh, bash(strings.ReplaceAll(command, "${CLAUDE_PLUGIN_ROOT}", "/plugin")), "pass")
		}
	}
}
