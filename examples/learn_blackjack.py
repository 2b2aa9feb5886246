"""Learns Black Jack additions against a random player, by REINFORCE. It needs the extra `rl`."""

import numpy as np

from calcula.envs import dingo_env

env, rng = dingo_env("blackjack"), np.random.default_rng(0)
env.reset(seed=0)
inputs = env.observation_space("player_0")["observation"].shape[0]
weights = np.zeros((env.action_space("player_0").n, inputs))


def play(learner: str, greedy: bool) -> tuple[float, np.ndarray]:
    """One game. Gives the learner's reward, and the direction that makes its choices likelier."""
    env.reset()
    result, gradient = 0.0, np.zeros_like(weights)
    for agent in env.agent_iter():
        seen, reward, over, _, _ = env.last()
        if over:
            result += reward * (agent == learner)
            env.step(None)
            continue
        liking = np.exp(weights @ seen["observation"]) if agent == learner else 1
        chances = liking * seen["action_mask"] / np.sum(liking * seen["action_mask"])
        action = chances.argmax() if greedy and agent == learner else rng.choice(len(chances), p=chances)
        if agent == learner:
            gradient += np.outer((np.arange(len(chances)) == action) - chances, seen["observation"])
        env.step(action)
    return result, gradient


for game in range(3000):
    reward, gradient = play(f"player_{game % 2}", greedy=False)
    weights += 0.1 * reward * gradient

shares = [(1 + play(f"player_{game % 2}", greedy=True)[0]) / 2 for game in range(1000)]
print(f"wins {np.mean(shares):.1%} ± {1.96 * np.std(shares) / len(shares) ** 0.5:.1%} against random play")
