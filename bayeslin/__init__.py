"""Bayesian linear regression, to be read beside chapter 3 of Bishop's PRML."""

from .core.basis import gaussian_basis, polynomial_basis, sigmoid_basis
from .core.bias_variance import BiasVariance, bias_variance
from .core.comparison import kl_divergence, model_posterior, occam_estimate, prior_predictive
from .core.evidence import effective_parameters, log_evidence
from .core.gaussian import Gaussian, isotropic_prior
from .core.hyperprior import FullyBayesian, fully_bayesian
from .core.kernel import equivalent_kernel
from .core.lasso import lasso
from .core.least_squares import least_squares, lms
from .core.maximize import Optimum, maximize_evidence
from .core.mixture import Mixture, average_models
from .core.normal_gamma import (
    NormalGamma,
    normal_gamma_log_evidence,
    normal_gamma_posterior,
    student_predictive,
)
from .core.placement import data_centers, grid_centers
from .core.posterior import posterior
from .core.predictive import Predictive, StudentPredictive, predictive
from .core.process import basis_kernel, process_predictive, squared_exponential_kernel
from .core.q_prior import q_prior_log_density, q_prior_mode
from .core.reestimation import Reestimation, large_n_estimates, reestimate
from .language import set_language
from .model.fit import fit
from .model.model import FittedModel
from .model.scores import Score

__version__ = "0.2.0"

__all__ = [
    "BiasVariance",
    "FittedModel",
    "FullyBayesian",
    "Gaussian",
    "Mixture",
    "NormalGamma",
    "Optimum",
    "Predictive",
    "Reestimation",
    "Score",
    "StudentPredictive",
    "average_models",
    "basis_kernel",
    "bias_variance",
    "data_centers",
    "effective_parameters",
    "equivalent_kernel",
    "fit",
    "fully_bayesian",
    "gaussian_basis",
    "grid_centers",
    "isotropic_prior",
    "kl_divergence",
    "large_n_estimates",
    "lasso",
    "least_squares",
    "lms",
    "log_evidence",
    "maximize_evidence",
    "model_posterior",
    "normal_gamma_log_evidence",
    "normal_gamma_posterior",
    "occam_estimate",
    "polynomial_basis",
    "posterior",
    "predictive",
    "prior_predictive",
    "process_predictive",
    "q_prior_log_density",
    "q_prior_mode",
    "reestimate",
    "set_language",
    "sigmoid_basis",
    "squared_exponential_kernel",
    "student_predictive",
]
