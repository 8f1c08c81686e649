# The hook's launcher on Windows without Git Bash, for PowerShell 5.1 and later.
# Where the binary is missing or cannot start, it blocks only during a run.
$ErrorActionPreference = 'Stop'
$root = Split-Path -Parent $PSScriptRoot
$received = New-Object IO.MemoryStream
[Console]::OpenStandardInput().CopyTo($received)

# A pipe would give the payload the console's encoding, and spoil a Japanese path.
function Invoke-Guard([string]$binary) {
  $start = New-Object Diagnostics.ProcessStartInfo $binary
  $start.UseShellExecute = $false
  $start.RedirectStandardInput = $true
  $start.WorkingDirectory = $PWD.ProviderPath
  $guard = [Diagnostics.Process]::Start($start)
  $received.WriteTo($guard.StandardInput.BaseStream)
  $guard.StandardInput.Close()
  $guard.WaitForExit()
  $guard.ExitCode
}

# Find-Run makes the test of findRun in internal/plugin/guard, and returns the run's folder.
function Find-Run {
  $dir = $PWD.ProviderPath
  $project = if ($env:CLAUDE_PROJECT_DIR) { [IO.Path]::GetFullPath($env:CLAUDE_PROJECT_DIR) } else { $dir }
  $name = if ($env:ESB_AUTHZ_DIR) { $env:ESB_AUTHZ_DIR } else { '.esb-authz' }
  $begun = $env:ESB_AUTHZ_DIR -or $env:ESB_RUN -eq '1'
  $ended = $false
  while ($true) {
    $state = [IO.Path]::Combine($dir, $name)
    if (Test-Path -LiteralPath ([IO.Path]::Combine($state, 'run-ended'))) { $ended = $true }
    elseif ([IO.Directory]::Exists($state)) { return $state }
    if ($dir -eq $project) { break }
    $isBelow = $dir.StartsWith($project + [IO.Path]::DirectorySeparatorChar, 'OrdinalIgnoreCase')
    $dir = if ($isBelow) { [IO.Path]::GetDirectoryName($dir) } else { $project }
  }
  if ($begun -and -not $ended) { $state }
}

# Request-Consent asks the user if the call seems to give one of our binaries one of the flags.
function Request-Consent([string]$flags) {
  $payload = [Text.Encoding]::UTF8.GetString($received.ToArray())
  if ($payload -match '"tool_name": *"(Bash|Monitor|PowerShell)"' -and
    $payload -match "(extract-blueprint|authz-classify|site-recon|form-actions|blueprint-compare).*[ `"']--?($flags)") {
    [Console]::Out.WriteLine('{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask", "permissionDecisionReason": "Only you can decide this. The command seems to loosen the load policy, log in, send a form or end a run."}}')
    exit 0
  }
}

$problem = "there is no pre-fetch-guard.exe in $root; install the plugin from a release archive"
foreach ($folder in 'libexec', 'bin') {
  $binary = [IO.Path]::Combine($root, $folder, 'pre-fetch-guard.exe')
  if (-not [IO.File]::Exists($binary)) { continue }
  try {
    $code = Invoke-Guard $binary
    if ($code -eq 0 -or $code -eq 2) { exit $code }
    $problem = "$binary ended with $code"
  } catch {
    $problem = "$binary cannot start: $($_.Exception.Message)"
  }
}

$state = Find-Run
if (-not $state) {
  Request-Consent 'operator-policy|own-site|robots-file|send|not-sales|end-run|login-url|username|storage-state'
  exit 0
}
Request-Consent 'end-run'
[Console]::Error.WriteLine(@"
pre-fetch-guard: blocked: a blueprint run is active, and the guard's binary is missing or cannot start
$problem
instead: ask the user to mend that. If the run is over, end it with authz-classify --end-run,
or have the user create the empty file $([IO.Path]::Combine($state, 'run-ended'))
"@)
exit 2
