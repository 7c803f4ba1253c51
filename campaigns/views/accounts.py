from django.contrib.auth import views
from django.contrib.auth.forms import AuthenticationForm


class SignInForm(AuthenticationForm):
    template_name = "forms/fields.html"


signin = views.LoginView.as_view(
    template_name="campaigns/signin.html", form_class=SignInForm, extra_context={"title": "Sign in"}
)
signout = views.LogoutView.as_view()
