"""What every game and tool builds on: the contract, designs, bots and compilation."""
