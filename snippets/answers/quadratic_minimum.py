from numpy.polynomial import Polynomial

curve = Polynomial([3, -8, 1])

(minimiser,) = curve.deriv().roots()
minimum = curve(minimiser)
