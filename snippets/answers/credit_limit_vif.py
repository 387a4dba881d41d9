from credit_vif import compute_vif

limit_vif = compute_vif("Limit")
