"""Symbols for the likelihood: a normal density, and its height at each observation."""

from statistics import NormalDist

import numpy as np

SYMBOLS = {
    "u": "u",
    "v": "v",
    r"\mu": "mu",
    "f(u)": "density",
    "f_i": "heights",
    r"\bar\epsilon": "epsilon_bar",
}

FREE = {"u": (0, np.inf), "v": (0, np.inf), "mu": (-np.inf, np.inf)}


def density(mu, sigma):
    return NormalDist(mu, sigma).pdf


def heights(epsilon, sigma):
    return np.array([NormalDist(0, sigma).pdf(error) for error in epsilon])


def epsilon_bar(epsilon):
    return np.mean(epsilon)
