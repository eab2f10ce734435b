package cli

import "github.com/spf13/cobra"

func newCompletionCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:   "completion bash|zsh|fish|powershell",
		Short: "Print a shell's completion script",
		Example: `  source <(lanes completion bash)
  lanes completion zsh > "${fpath[1]}/_lanes"
  lanes completion fish > ~/.config/fish/completions/lanes.fish`,
		ValidArgs: []string{"bash", "zsh", "fish", "powershell"},
		Args:      cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch root := cmd.Root(); args[0] {
			case "bash":
				return root.GenBashCompletionV2(s.io.Out, true)
			case "zsh":
				return root.GenZshCompletion(s.io.Out)
			case "fish":
				return root.GenFishCompletion(s.io.Out, true)
			default:
				return root.GenPowerShellCompletionWithDesc(s.io.Out)
			}
		},
	}
}
