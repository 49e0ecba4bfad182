"""The chapter on two printed pages. Each formula is taken from the lesson that derives it."""

from bayeslin.locale import N_, _

from .places import Place, Places

# Each group has its formulas' names by their numbers, and then the symbols that are new in it.
Group = tuple[str, dict[str, str], str]
_FRONT: list[Group] = [
    (
        N_("The model"),
        {
            "3.3": N_("Linear model"),
            "3.4": N_("Gaussian basis function"),
            "3.16": N_("Design matrix"),
            "3.8": N_("Noise around the curve"),
        },
        N_(
            r"$x$ is an input and $t$ its target. There are $N$ points and $M$ weights "
            r"$\mathbf{w}$, with the basis functions $\boldsymbol{\phi}$, and $\phi_0 = 1$. "
            r"$\mu_j$ is a center and $s$ a width. $\mathcal{N}(t \mid m, v)$ is the Gaussian "
            r"density with mean $m$ and variance $v$. $\beta$ is the precision of the noise, "
            r"which is one over its variance."
        ),
    ),
    (
        N_("Least squares"),
        {
            "3.12": N_("Sum-of-squares error"),
            "3.11": N_("Log likelihood"),
            "3.15": N_("Least-squares weights"),
            "3.21": N_("Noise variance"),
        },
        N_(
            r"$\boldsymbol{\phi}_n$ is $\boldsymbol{\phi}(x_n)$, and bold $\mathbf{t}$ holds the "
            r"$N$ targets. ML means maximum likelihood."
        ),
    ),
    (
        N_("Regularization"),
        {"3.29": N_("Regularized error"), "3.28": N_("Ridge weights")},
        N_(
            r"$\lambda$ is the strength of the penalty. The power $q = 2$ gives ridge regression, "
            r"and $q = 1$ the lasso. $\mathbf{I}$ is the identity matrix."
        ),
    ),
    (
        N_("Bias and variance"),
        {
            "3.41": N_("Decomposition"),
            "3.42": N_("Squared bias"),
            "3.43": N_("Variance"),
            "3.44": N_("Noise"),
        },
        N_(
            r"$h(x)$ is the mean target at $x$. $y_\mathcal{D}$ is the fit to the data set "
            r"$\mathcal{D}$, and $\bar{y}$ is its mean $\mathbb{E}_\mathcal{D}$ over data sets."
        ),
    ),
    (
        N_("The posterior"),
        {
            "3.48": N_("Prior"),
            "3.49": N_("Posterior"),
            "3.50": N_("Posterior mean"),
            "3.51": N_("Posterior precision"),
            "3.52": N_("Isotropic prior"),
            "3.53": N_("Its posterior mean"),
            "3.54": N_("Its posterior precision"),
        },
        N_(
            r"$\mathbf{m}$ is a mean and $\mathbf{S}$ a covariance, before the data (0) or after "
            r"them ($N$). $\alpha$ is the prior precision of each weight. With the isotropic "
            r"prior, $\mathbf{m}_N$ equals the ridge weights for $\lambda = \alpha/\beta$."
        ),
    ),
]
_BACK: list[Group] = [
    (
        N_("Prediction"),
        {
            "3.57": N_("Average over the weights"),
            "3.58": N_("Predictive distribution"),
            "3.59": N_("Predictive variance"),
        },
        N_(
            r"$t$ is a new target at the input $x$. Its variance $\sigma_N^2$ is the noise plus "
            r"the uncertainty of the curve."
        ),
    ),
    (
        N_("The equivalent kernel"),
        {
            "3.62": N_("Equivalent kernel"),
            "3.61": N_("Predictive mean"),
            "3.63": N_("Covariance of the curve"),
        },
        N_(
            r"$k(x, x_n)$ is the influence of the target $t_n$ on the prediction at $x$. The prior "
            r"has the mean zero."
        ),
    ),
    (
        N_("Model comparison"),
        {
            "3.66": N_("Probability of a model"),
            "3.68": N_("Evidence"),
            "3.67": N_("Model averaging"),
            "3.72": N_("Fit and Occam factor"),
        },
        N_(
            r"$\mathcal{M}_i$ is a model and $\mathcal{D}$ the data. $\mathbf{w}_\mathrm{MAP}$ is "
            r"the peak of the posterior, and $\Delta w$ is the width of a distribution over one "
            r"weight."
        ),
    ),
    (
        N_("The evidence for α and β"),
        {
            "3.86": N_("Log evidence"),
            "3.82": N_("Error at the posterior mean"),
            "3.81": N_("Hessian of the error"),
        },
        N_(
            r"The prior is isotropic. $\mathbf{A}$ equals $\mathbf{S}_N^{-1}$, and $|\mathbf{A}|$ "
            r"is its determinant."
        ),
    ),
    (
        N_("Re-estimation"),
        {
            "3.87": N_("Eigenvalues"),
            "3.91": N_("Effective number of parameters"),
            "3.92": N_("Best α"),
            "3.95": N_("Best β"),
        },
        N_(
            r"$\mathbf{u}_i$ is an eigenvector and $\lambda_i$ its eigenvalue. $\gamma$ and "
            r"$\mathbf{m}_N$ depend on $\alpha$ and $\beta$, so repeat these steps until they "
            r"settle."
        ),
    ),
    (
        N_("Unknown α and β"),
        {"3.76": N_("Their posterior"), "3.75": N_("Evidence approximation")},
        N_(
            r"$p(\alpha, \beta)$ is the hyperprior, and $\hat\alpha$ and $\hat\beta$ are the peak "
            r"of the posterior."
        ),
    ),
]
_OPENING = N_("""# Formula sheet

The main results of PRML chapter 3, with the book's equation numbers. Each name links to its
derivation.""")


def page(places: Places) -> str:
    """Formulas that no lesson has are left out, because a lecturer may remove lessons."""
    tagged = {p.number: p for p in places.values() if p.kind == "equation" and p.latex}
    blocks = [_(_OPENING)]
    for side in _FRONT, _BACK:
        blocks.append('<div class="sheet">')
        for title, names, symbols in side:
            if rows := [_formula(tagged[n], name) for n, name in names.items() if n in tagged]:
                blocks += [f"<div><h2>{_(title)}</h2>", *rows, _(symbols), "</div>"]
        blocks.append("</div>")
    return "\n\n".join(blocks) + "\n"


def _formula(place: Place, name: str) -> str:
    where = _(
        "lesson {lesson}, eq. {number}", lesson=place.lesson.split(".")[0], number=place.number
    )
    return (
        f'<div class="named"><p><a href="{place.address}">{_(name)}</a> '
        f'<span class="where">{where}</span></p>\n\n$${place.latex}$$\n\n</div>'
    )
